# Links `target` to imported libraries that none of its public headers mention.
#
# A static library passes its dependencies on to whoever links it, which would oblige each consumer
# to install their development files. The installed target names them by soname instead, so that
# their runtime packages are enough.
function(circlet_link_privately target)
    get_target_property(type ${target} TYPE)
    foreach(library IN LISTS ARGN)
        target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${library}>)
        get_target_property(file ${library} LOCATION)
        if(file AND type STREQUAL "STATIC_LIBRARY")
            circlet_runtime_name(${file} name)
            target_link_libraries(${target} INTERFACE $<INSTALL_INTERFACE:${name}>)
        endif()
    endforeach()
endfunction()

# How a linker finds the library `file` where only its runtime is installed.
function(circlet_runtime_name file result)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${file} OUTPUT_VARIABLE headers ERROR_QUIET)
    cmake_path(GET file PARENT_PATH folder)
    if(NOT headers MATCHES "SONAME +([^\n]+)")
        set(${result} ${file} PARENT_SCOPE)
    elseif(folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
        set(${result} -l:${CMAKE_MATCH_1} PARENT_SCOPE)
    else()
        set(${result} ${folder}/${CMAKE_MATCH_1} PARENT_SCOPE)
    endif()
endfunction()
