target_sources(circlet PRIVATE
)
