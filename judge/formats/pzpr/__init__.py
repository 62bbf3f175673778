"""The files of pzprjs, the editor behind puzz.link."""
