blobscope_python_tests(
  test_batches.py
  test_edge_lists.py
  test_graph.py
  test_label.py
  test_measures.py
  test_measures_against_skimage.py
  test_safe_outputs.py)
