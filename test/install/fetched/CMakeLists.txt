cmake_minimum_required(VERSION 3.25)
project(my_program LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(circlet GIT_REPOSITORY ${CIRCLET_URL} GIT_TAG main)
FetchContent_MakeAvailable(circlet)
add_executable(my_program main.cpp)
target_link_libraries(my_program PRIVATE circlet::circlet)
