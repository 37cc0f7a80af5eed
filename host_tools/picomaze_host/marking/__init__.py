"""Marks answers as students write them. It prints nothing.

`forms` reads one answer, `answer_file` a file of them, and `judging` gives each its verdict.
"""
