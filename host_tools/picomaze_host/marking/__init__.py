"""Marks answers as students write them. It prints nothing, and never guesses in silence.

`forms` reads one answer, and `answer_file` a file of them. That takes `records` for the file's
rows, and then `lines` if each is a name and an answer, or else `columns`, which tells each column's
role from its cells and from the `headings`. `judging` gives an answer its verdict, `gradebook` adds
up a class's, and `listing` grades a program's list of all paths.
"""
