add_subdirectory(read)
add_subdirectory(write)
add_subdirectory(arrays)
