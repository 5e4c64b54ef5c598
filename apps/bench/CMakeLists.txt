foreach(program array_calls entry_points held_out_circles library_calls many_cores planted_circles)
    add_executable(${program} ${program}.cpp)
    target_link_libraries(${program} PRIVATE circlet::circlet)
    circlet_compile_options(${program})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endforeach()
target_include_directories(many_cores PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
# g++ misjudges the optional inside the edge iterator of Boost's directed adjacency_list.
target_compile_options(entry_points PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
