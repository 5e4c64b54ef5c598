target_sources(circlet PRIVATE
    agreement.cpp
    best_match.cpp
    degrees.cpp
    expected_information.cpp
    explain.cpp
    histogram.cpp
    label_words.cpp
    modularity.cpp
    overlap.cpp
    scores.cpp
    triangles.cpp
)
