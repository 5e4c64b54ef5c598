include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/circlet)
write_basic_package_version_file(circlet-config-version.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS circlet EXPORT circlet-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY lib/include/ TYPE INCLUDE)
install(EXPORT circlet-targets NAMESPACE circlet:: DESTINATION ${package_folder})
install(FILES cmake/circlet-config.cmake ${PROJECT_BINARY_DIR}/circlet-config-version.cmake
        DESTINATION ${package_folder})

if(TARGET circlet_mpi)
    install(TARGETS circlet_mpi EXPORT circlet-mpi-targets)
    install(DIRECTORY lib/mpi/include/ TYPE INCLUDE)
    install(EXPORT circlet-mpi-targets NAMESPACE circlet:: DESTINATION ${package_folder})
endif()

if(TARGET circlet_mpi_program)
    install(TARGETS circlet_mpi_program)
endif()

if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS circlet_program)
    install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
    install(DIRECTORY docs datasets TYPE DOC)
endif()
