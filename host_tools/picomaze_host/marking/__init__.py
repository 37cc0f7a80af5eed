"""Marks answers as students write them. It prints nothing, and never guesses in silence.

`forms` reads one answer, and `answer_file` a file of them, in these stages:

    records     the file's rows
    layout      which are comments, titles and headings; `lines` gives plain lines their cells
    columns     each column's role, of those in `roles`, by its cells and by `headings`

`judging` gives an answer its verdict, `gradebook` adds up a class's, and `listing` grades a
program's list of all paths.
"""
