add_executable(circlet_mpi_program main.cpp)
set_target_properties(circlet_mpi_program PROPERTIES
    OUTPUT_NAME circlet-mpi
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(circlet_mpi_program PRIVATE circlet_commands circlet::mpi)
circlet_compile_options(circlet_mpi_program)

add_executable(mpi_traffic traffic.cpp)
set_target_properties(mpi_traffic PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(mpi_traffic PRIVATE circlet::mpi)
circlet_compile_options(mpi_traffic)
