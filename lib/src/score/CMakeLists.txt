target_sources(circlet PRIVATE
    agreement.cpp
    best_match.cpp
    degrees.cpp
    expected_information.cpp
    modularity.cpp
    scores.cpp
    triangles.cpp
)
