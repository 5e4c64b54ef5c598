target_sources(circlet PRIVATE
    modularity.cpp
)
