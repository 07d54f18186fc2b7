# Read by Qt's own project. HarfBuzz's sixty files would each work through the same heavy headers, so they are compiled
# as one, as HarfBuzz itself offers, and without its font subsetter, which Qt does not call.
function(unite_harfbuzz)
  get_target_property(sources BundledHarfbuzz SOURCES)
  list(FILTER sources EXCLUDE REGEX "hb-subset")
  set_target_properties(BundledHarfbuzz PROPERTIES SOURCES "${sources}" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()
cmake_language(DEFER CALL unite_harfbuzz)
