"""The files and links of pzprjs, the editor behind puzz.link.

Each genre has a Layout (in `layouts`), which lists the blocks of its file and the sections of its
link. Both are made of the same tokens, and every part can read as well as write.
"""
