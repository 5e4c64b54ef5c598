include(CMakeFindDependencyMacro)
if(POLICY CMP0167)
    cmake_policy(SET CMP0167 NEW)
endif()
find_dependency(Boost 1.74)

include(${CMAKE_CURRENT_LIST_DIR}/circlet-targets.cmake)

# Only a consumer that asks for the component needs MPI.
if(mpi IN_LIST circlet_FIND_COMPONENTS)
    include(${CMAKE_CURRENT_LIST_DIR}/circlet-mpi-targets.cmake OPTIONAL RESULT_VARIABLE circlet_mpi_FOUND)
    if(circlet_mpi_FOUND)
        find_dependency(MPI COMPONENTS CXX)
        find_dependency(Boost 1.74 COMPONENTS mpi)
    elseif(circlet_FIND_REQUIRED_mpi)
        set(circlet_FOUND FALSE)
        set(circlet_NOT_FOUND_MESSAGE "This circlet was built without Boost.MPI.")
    endif()
endif()
