add_subdirectory(circlet)
