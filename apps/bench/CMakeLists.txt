add_executable(library_calls library_calls.cpp)
target_link_libraries(library_calls PRIVATE circlet::circlet)
circlet_compile_options(library_calls)
set_target_properties(library_calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
