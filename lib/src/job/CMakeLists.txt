target_sources(circlet PRIVATE
    arguments.cpp
    chance_check.cpp
    choices.cpp
    clustering.cpp
    compare.cpp
    detect.cpp
    detection_tables.cpp
    enough_memory.cpp
    evaluate.cpp
    forecast.cpp
    induce.cpp
    job.cpp
    job_log.cpp
    load_evidence.cpp
    report.cpp
    sources.cpp
    start.cpp
    summary.cpp
    sweep.cpp
    write.cpp
)
set_source_files_properties(job.cpp TARGET_DIRECTORY circlet
    PROPERTIES COMPILE_DEFINITIONS CIRCLET_VERSION="${PROJECT_VERSION}")
