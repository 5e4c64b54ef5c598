# Each shared library costs start-up time, which is most of a small job.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
find_package(fmt REQUIRED CONFIG)
find_package(Threads REQUIRED)

# Everything but main, so that another program can run the same commands.
add_library(circlet_commands STATIC
    commands.cpp
    options.cpp
    program.cpp
    frame/command.cpp
    frame/command_line.cpp
    frame/heap.cpp
    frame/help.cpp
    frame/job.cpp
    frame/output_file.cpp
    frame/output_set.cpp
    frame/path_checks.cpp
    frame/progress_line.cpp
    frame/signals.cpp
    frame/wording.cpp
)
# g++ takes the replaced `new` and `delete` for a mismatch if it can inline one of them.
set_target_properties(circlet_commands PROPERTIES UNITY_BUILD OFF)
target_include_directories(circlet_commands PUBLIC .)
target_compile_definitions(circlet_commands PRIVATE CIRCLET_VERSION="${PROJECT_VERSION}")
target_link_libraries(circlet_commands
    PUBLIC circlet::circlet
    PRIVATE Boost::program_options fmt::fmt Threads::Threads)
circlet_compile_options(circlet_commands)

add_executable(circlet_program main.cpp)
set_target_properties(circlet_program PROPERTIES
    OUTPUT_NAME circlet
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(circlet_program PRIVATE circlet_commands)
circlet_compile_options(circlet_program)
