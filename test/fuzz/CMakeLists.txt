# The readers once more, with the coverage counters that libFuzzer steers by.
get_target_property(sources circlet SOURCES)
list(FILTER sources INCLUDE REGEX "/src/(support|model|io/read)/")
get_target_property(libraries circlet LINK_LIBRARIES)
get_target_property(folders circlet INCLUDE_DIRECTORIES)

add_executable(fuzz_readers fuzz_readers.cpp ${sources})
target_compile_features(fuzz_readers PRIVATE cxx_std_20)
target_include_directories(fuzz_readers PRIVATE ${folders})
target_link_libraries(fuzz_readers PRIVATE ${libraries})
target_compile_options(fuzz_readers PRIVATE -fsanitize=fuzzer -O0)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
circlet_compile_options(fuzz_readers)

# Each folder of seeds is a target. What a run finds goes into the build's own corpus.
set(seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds)
set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus)
set(targets adjacency adjlist archive cascades circles columns edges gml gmt graphml groups hif lgl
            matrix metis mtx netinf node_link ods pajek partition table two_mode vcard xlsx)
# The targets share one budget, so that a new one does not lengthen the whole.
list(LENGTH targets target_count)
math(EXPR runs "30000 / ${target_count}")
foreach(target IN LISTS targets)
    file(MAKE_DIRECTORY ${corpus}/${target})
    set(target_seeds ${seeds}/${target})
    if(target STREQUAL "archive")
        set(target_seeds ${seeds}/circles)
    endif()
    add_test(NAME fuzz/${target}
             COMMAND fuzz_readers --target=${target} -seed=1 -runs=${runs} -max_len=4096 -timeout=20
                     ${corpus}/${target} ${target_seeds})
    set_tests_properties(fuzz/${target} PROPERTIES LABELS fuzz)
endforeach()

function(add_archive_seed name)
    execute_process(COMMAND ${CMAKE_COMMAND} -E tar ${ARGV1} ${corpus}/archive/${name} ${ARGV2}
                            -- circles/tabs.circles table/quoted.csv
                    WORKING_DIRECTORY ${seeds} COMMAND_ERROR_IS_FATAL ANY)
endfunction()
add_archive_seed(seed.tar cf --format=gnutar)
add_archive_seed(seed.tar.gz czf --format=paxr)
add_archive_seed(seed.zip cf --format=zip)
