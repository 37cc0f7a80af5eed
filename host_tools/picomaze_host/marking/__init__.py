"""Marks answers as students write them. It prints nothing, and never guesses in silence.

`forms` reads one answer, and `answer_file` a file of them, in these stages:

    records            the file's rows
    layout             what parts their cells, and which row has the headings
    lines              rows that are just a name and an answer; or else, for a table:
    headings, clues    what each column's heading and cells say of it
    columns            the role that each is given, of those in `roles`

`judging` gives an answer its verdict, `gradebook` adds up a class's, and `listing` grades a
program's list of all paths.
"""
