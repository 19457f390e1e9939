<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-ragel">
    <comment>Ragel state machine</comment>
    <comment xml:lang="de">Ragel-Zustandsautomat</comment>
    <comment xml:lang="es">máquina de estados de Ragel</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rl"/>
  </mime-type>
</mime-info>
