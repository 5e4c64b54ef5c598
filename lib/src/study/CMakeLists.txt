target_sources(circlet PRIVATE
    find_communities.cpp
)
