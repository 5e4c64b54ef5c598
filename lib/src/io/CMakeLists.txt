target_sources(circlet PRIVATE
)
add_subdirectory(write)
