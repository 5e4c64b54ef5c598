target_sources(circlet PRIVATE
    agreement.cpp
    best_match.cpp
    degrees.cpp
    expected_information.cpp
    explain.cpp
    histogram.cpp
    key_members.cpp
    label_words.cpp
    modularity.cpp
    overlap.cpp
    privacy.cpp
    scores.cpp
    traits.cpp
    triangles.cpp
)
