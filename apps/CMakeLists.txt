add_subdirectory(circlet)
add_subdirectory(examples)
