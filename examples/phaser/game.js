// Walks through the maps that Mapwright writes. docs/engines.md says how to run it.
import * as Phaser from "phaser";

const CELLS_A_SECOND = 5;
const CELL_ON_SCREEN = 64;

/**
 * A map's address, the name of the point to begin at, and the place that its exits lead to.
 * @typedef {{url: string, arrival: string, outside?: Place}} Place
 * @typedef {Required<Phaser.Types.Tilemaps.TiledObject>} TiledObject
 */

/** Tiled lists properties; this returns them by name. @param {{properties?: any}} owner */
const propertiesOf = ({ properties }) =>
  Object.fromEntries(Array.from(properties ?? [], ({ name, value }) => [name, value]));

/** @param {string} id @param {string} text */
const show = (id, text) => document.getElementById(id)?.replaceChildren(text);

/** @param {TiledObject} way A link or an exit. */
function describe(way) {
  const { title, way: direction } = propertiesOf(way);
  if (way.type === "exit") return "leave";
  return direction === "in" ? `enter ${title ?? way.name}` : `go ${direction}`;
}

class Level extends Phaser.Scene {
  /** The map's address. */
  url = "";
  /** Runs in each frame. */
  walk = () => {};

  /** @param {{place: Place}} journey */
  init({ place }) {
    this.url = place.url;
    this.walk = () => {};
  }

  update() {
    this.walk();
  }

  /** Returns the address of a file that the map names. @param {string} file */
  beside(file) {
    return new URL(file.split("/").map(encodeURIComponent).join("/"), this.url).href;
  }

  preload() {
    const { url } = this;
    this.load.tilemapTiledJSON(url, url);
    this.load.once(`filecomplete-tilemapJSON-${url}`, () => {
      for (const { image } of this.cache.tilemap.get(url).data.tilesets)
        this.load.image(this.beside(image), this.beside(image));
    });
  }

  /** @param {{place: Place, from?: Place, notice?: string}} journey */
  create({ place, from, notice }) {
    if (!this.cache.tilemap.exists(place.url)) {
      const missing = `There is no ${place.url.split("/").pop()}`;
      if (from) this.scene.restart({ place: from, notice: `${missing}: generate with --depth` });
      return show("title", missing);
    }
    const map = this.drawMap(place.url);
    const objects = /** @type {TiledObject[]} */ (map.getObjectLayer("Objects")?.objects ?? []);
    const start =
      objects.find(({ type, name }) => type === "arrival" && name === place.arrival) ??
      objects.find(({ type }) => type === "spawn");
    const player = this.addPlayer(map, start?.x ?? 0, start?.y ?? 0);

    // Or, without the rectangles: layer.setCollisionByProperty({ collides: true }) on each layer.
    const walls = map.getObjectLayer("Collisions")?.objects ?? [];
    this.physics.add.collider(player, this.addZones(walls));
    for (const door of objects.filter(({ type }) => type === "door"))
      this.addDoor(map, player, door);
    for (const key of map.getObjectLayer("Features/Keys")?.objects ?? []) this.addKey(player, key);
    this.listenToKeys(map, player, place, objects);
    show("title", notice ?? propertiesOf(map).mapTitle ?? "Mapwright");
  }

  /** @param {string} url */
  drawMap(url) {
    const map = this.make.tilemap({ key: url });
    for (const { name, image } of this.cache.tilemap.get(url).data.tilesets) {
      const tileset = map.addTilesetImage(name, this.beside(image));
      if (map.tileWidth < CELL_ON_SCREEN) tileset?.image?.setFilter(Phaser.Textures.NEAREST);
    }
    map.layers.forEach(({ visible }, i) => map.createLayer(i, map.tilesets)?.setVisible(visible));
    return map;
  }

  /** @param {Phaser.Tilemaps.Tilemap} map @param {number} x @param {number} y */
  addPlayer(map, x, y) {
    const player = this.physics.add.image(x, y, this.drawHero()).setDepth(1);
    const camera = this.cameras.main.setZoom(CELL_ON_SCREEN / map.tileWidth);
    player.setDisplaySize(map.tileWidth, map.tileWidth).setBodySize(34, 34);
    player.setCollideWorldBounds(true);
    this.physics.world.setBounds(0, 0, map.widthInPixels, map.heightInPixels);
    // The camera stays on the map, and a map smaller than the window lies in its middle.
    const left = Math.min(0, (map.widthInPixels - camera.displayWidth) / 2);
    const top = Math.min(0, (map.heightInPixels - camera.displayHeight) / 2);
    camera.setBounds(left, top, map.widthInPixels - 2 * left, map.heightInPixels - 2 * top);
    camera.startFollow(player, true).fadeIn(250);
    return player;
  }

  /** Draws a figure from above, who faces east. Returns its texture's key. */
  drawHero() {
    if (this.textures.exists("hero")) return "hero";
    const pen = this.make.graphics().lineStyle(2, 0x1d1a26);
    pen.fillStyle(0x000000, 0.25).fillCircle(32, 32, 24);
    for (const y of [15, 49]) pen.fillStyle(0xf2c9a0).fillCircle(42, y, 5).strokeCircle(42, y, 5);
    pen.fillStyle(0x2f6fde).fillEllipse(29, 32, 26, 44).strokeEllipse(29, 32, 26, 44);
    pen.fillStyle(0xf2c9a0).fillCircle(35, 32, 11).strokeCircle(35, 32, 11);
    pen.fillStyle(0x8a4a22).fillCircle(31, 32, 10.5);
    pen.generateTexture("hero", 64, 64).destroy();
    return "hero";
  }

  /** Returns an unseen body for each rectangle. @param {Partial<TiledObject>[]} objects */
  addZones(objects) {
    const zones = objects
      .filter(({ rectangle }) => rectangle)
      .map(({ x = 0, y = 0, width = 0, height = 0 }) =>
        this.add.zone(x + width / 2, y + height / 2, width, height),
      );
    return this.physics.add.staticGroup(zones);
  }

  /**
   * A door opens at a touch, and a locked one for a player who has its key.
   * @param {Phaser.Tilemaps.Tilemap} map
   * @param {Phaser.Physics.Arcade.Image} player
   * @param {TiledObject} door
   */
  addDoor(map, player, door) {
    const { state, key } = propertiesOf(door);
    const collider = this.physics.add.collider(player, this.addZones([door]), undefined, () => {
      if (state === "locked" && !this.registry.get(key)) return true;
      collider.active = false;
      // The door's tile gives way to the floor before it.
      const floor = map.getTileAtWorldXY(player.x, player.y, false, undefined, 0);
      for (const { tilemapLayer } of map.layers) {
        const tile = tilemapLayer.getTileAtWorldXY(door.x + 1, door.y + 1);
        if (floor && tile?.properties.meaning === "door") tile.index = floor.index;
      }
      return false;
    });
  }

  /** @param {Phaser.Physics.Arcade.Image} player @param {Partial<TiledObject>} key */
  addKey(player, key) {
    const { x = 0, y = 0, width = 0 } = key;
    const id = propertiesOf(key).featureId;
    if (this.registry.get(id)) return;
    const star = this.add.star(x + width / 2, y + width / 2, 4, width / 9, width / 3, 0xffd84a);
    // It may lie on a table, so it is taken from the next cell.
    const reach = this.addZones([
      {
        rectangle: true,
        x: x - width / 4,
        y: y - width / 4,
        width: width * 1.5,
        height: width * 1.5,
      },
    ]);
    this.physics.add.overlap(player, reach, () => {
      this.registry.set(id, true);
      star.destroy();
    });
  }

  /**
   * The arrow keys walk, and the space bar takes the link or the exit that the player stands on.
   * @param {Phaser.Tilemaps.Tilemap} map
   * @param {Phaser.Physics.Arcade.Image} player
   * @param {Place} place
   * @param {TiledObject[]} objects
   */
  listenToKeys(map, player, place, objects) {
    const keys = this.input.keyboard?.createCursorKeys();
    const ways = [
      ...objects.filter(({ type }) => type === "link"),
      ...objects.filter(({ type }) => type === "exit" && place.outside),
    ];
    if (!keys) return;
    const wayHere = () =>
      ways.find(({ x, y, width, height }) =>
        new Phaser.Geom.Rectangle(x, y, width, height).contains(player.x, player.y),
      );
    keys.space.on("down", () => this.travel(place, wayHere()));
    this.walk = () => {
      const { left, right, up, down } = keys;
      const step = new Phaser.Math.Vector2(+right.isDown - +left.isDown, +down.isDown - +up.isDown);
      const way = wayHere();
      if (step.length()) player.setRotation(step.angle());
      step.setLength(CELLS_A_SECOND * map.tileWidth);
      player.setVelocity(step.x, step.y);
      show("hint", way ? `Space: ${describe(way)}` : "Arrow keys: walk");
    };
  }

  /** @param {Place} place @param {TiledObject} [way] */
  travel(place, way) {
    if (!way) return;
    if (way.type === "exit") return this.scene.restart({ place: place.outside });
    const link = propertiesOf(way);
    const here = { ...place, arrival: way.name };
    const outside = link.way === "in" ? here : place.outside;
    const there = { url: this.beside(link.map), arrival: link.arrival, outside };
    this.scene.restart({ place: there, from: here });
  }
}

export const game = new Phaser.Game({
  backgroundColor: "#14121a",
  scale: { mode: Phaser.Scale.RESIZE },
  physics: { default: "arcade" },
  audio: { noAudio: true },
});

const first = new URLSearchParams(location.search).get("map") ?? "maps/start.json";
game.scene.add("level", Level, true, {
  place: { url: new URL(first, location.href).href, arrival: "spawn" },
});
