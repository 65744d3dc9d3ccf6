blobscope_python_tests(
  test_python_arrays.py
  test_python_docs.py
  test_python_graphs.py
  test_python_label.py
  test_python_measure.py
  test_python_threads.py)
