"""An immediate-mode toolkit: a screen draws itself afresh from its state whenever anything happens.

No widget holds a copy of that state, so resizing, switching language and background results need
no code of their own. Lengths are design units, which the canvas turns into real pixels.
"""
