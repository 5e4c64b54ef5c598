add_library(circlet_mpi mpi_communicator.cpp)
add_library(circlet::mpi ALIAS circlet_mpi)
set_target_properties(circlet_mpi PROPERTIES
    EXPORT_NAME mpi
    POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(circlet_mpi
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ../src)
target_link_libraries(circlet_mpi PUBLIC circlet::circlet Boost::mpi MPI::MPI_CXX)
circlet_compile_options(circlet_mpi)
