sources = files(
  'climate.c',
  'coast.c',
  'compass.c',
  'draw.c',
  'guide.c',
  'land.c',
  'landmarks.c',
  'lands.c',
  'places.c',
  'plugin.c',
  'rivers.c',
  'roads.c',
  'settle.c',
  'sites.c',
  'terrain.c',
  'wilds.c',
  'world.c',
)
sources += files(
  'town/archetype.c',
  'town/building-kinds.c',
  'town/buildings.c',
  'town/streets.c',
  'town/town.c',
  'town/wall.c',
  'town/water.c',
)
needs = [libm]
sources += files(
  'town/key-facts.c',
  'town/key-places.c',
  'town/key-rumours.c',
  'town/key-words.c',
  'town/key.c',
)
