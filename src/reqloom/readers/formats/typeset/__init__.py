"""What Word, RTF, OpenDocument and HTML have in common: runs, fields, equations and tables.

Each of those readers only says what its file holds. What that means is decided here, once, so a
document reads the same in whichever format it was saved.
"""
