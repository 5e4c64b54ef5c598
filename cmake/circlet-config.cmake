include(CMakeFindDependencyMacro)
if(POLICY CMP0167)
    cmake_policy(SET CMP0167 NEW)
endif()
find_dependency(Boost 1.74)

include(${CMAKE_CURRENT_LIST_DIR}/circlet-targets.cmake)
