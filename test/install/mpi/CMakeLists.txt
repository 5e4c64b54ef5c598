cmake_minimum_required(VERSION 3.25)
project(my_program LANGUAGES CXX)

find_package(circlet REQUIRED COMPONENTS mpi)
add_executable(my_program main.cpp)
target_link_libraries(my_program PRIVATE circlet::mpi)
