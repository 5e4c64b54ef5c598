add_subdirectory(circlet)
add_subdirectory(examples)
add_subdirectory(bench)
