<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fractal-location">
    <comment>Fractal location</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mandel.toml"/>
    <glob pattern="*.f3.toml"/>
    <glob pattern="*.kfr"/>
    <glob pattern="*.xpf"/>
  </mime-type>
</mime-info>
