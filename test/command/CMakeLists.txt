find_package(nlohmann_json REQUIRED CONFIG)

# Runs the real program. Link it into any suite that needs to.
add_library(circlet_program_run STATIC program_run.cpp)
target_include_directories(circlet_program_run PUBLIC ..)
target_compile_features(circlet_program_run PUBLIC cxx_std_20)
target_compile_definitions(circlet_program_run
    PRIVATE CIRCLET_PROGRAM="$<TARGET_FILE:circlet_program>")
target_link_libraries(circlet_program_run
    PRIVATE Boost::unit_test_framework fmt::fmt nlohmann_json::nlohmann_json util)
add_dependencies(circlet_program_run circlet_program)
circlet_compile_options(circlet_program_run)

circlet_test_suite(command
    command_line.cpp
    controls.cpp
    faults.cpp
    inputs.cpp
    known_answers.cpp
    limits.cpp
    output_file.cpp
    public_data.cpp
    round_trips.cpp
    same_bytes.cpp
    studies.cpp
)
target_link_libraries(test_command PRIVATE circlet_commands circlet_program_run)

# Debian installs networkx and the like for its own interpreter, which may not be first on the path.
find_program(CIRCLET_SYSTEM_PYTHON python3 HINTS /usr/bin)
if(CIRCLET_SYSTEM_PYTHON)
    foreach(script against_peers peer_writers read_back)
        add_test(NAME command.${script} COMMAND ${CIRCLET_SYSTEM_PYTHON}
            ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py $<TARGET_FILE:circlet_program>)
        set_tests_properties(command.${script} PROPERTIES SKIP_RETURN_CODE 77)
    endforeach()
endif()
