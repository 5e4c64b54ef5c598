add_executable(mpi_caller caller.cpp)
target_link_libraries(mpi_caller PRIVATE circlet::mpi)
circlet_compile_options(mpi_caller)

circlet_test_suite(mpi ranks_test.cpp)
target_link_libraries(test_mpi PRIVATE circlet_program_run)
target_compile_definitions(test_mpi PRIVATE
    CIRCLET_MPIEXEC="${MPIEXEC_EXECUTABLE}"
    CIRCLET_MPI_PROGRAM="$<TARGET_FILE:circlet_mpi_program>"
    CIRCLET_MPI_CALLER="$<TARGET_FILE:mpi_caller>")
add_dependencies(test_mpi circlet_mpi_program mpi_caller)
