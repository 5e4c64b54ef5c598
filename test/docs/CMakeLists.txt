set(snippets ${CMAKE_CURRENT_SOURCE_DIR}/snippets.py)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)

add_custom_command(OUTPUT snippets.cpp
    COMMAND Python3::Interpreter ${snippets} write-cpp snippets.cpp
    DEPENDS ${snippets} ${pages} ${PROJECT_SOURCE_DIR}/README.md)
add_executable(test_snippets snippets.cpp)
target_link_libraries(test_snippets PRIVATE circlet::circlet)
target_compile_options(test_snippets PRIVATE $<$<CONFIG:Release>:-O0>)

add_test(NAME docs_cpp
         COMMAND Python3::Interpreter ${snippets} run-cpp $<TARGET_FILE:test_snippets>)
add_test(NAME docs_commands
         COMMAND Python3::Interpreter ${snippets} check $<TARGET_FILE_DIR:circlet_program>)
