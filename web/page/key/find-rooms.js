/* Records the rooms that the daemon finds from a map's tiles. */
import { count } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { newId, setOp } from "./features.js";
/** @import { Key } from "./key.js" */
/** @import { Feature } from "./kinds.js" */

/** The doors and traps that are only tiles so far are recorded with them. @param {Key} key */
export async function findRooms({ replica, node }) {
  /** @type {{features: Feature[]}} */
  const { features } = await replica.call("node.features", { node: node.id });
  const found = features.filter(({ inferred }) => inferred);
  const rooms = found.filter(({ kind }) => kind === "room");
  if (!rooms.length) return toast("This map's walls enclose no rooms. You can mark them yourself");
  const ops = found.map((each) =>
    setOp(node, { id: newId(each.kind) }, { ...each, inferred: null }),
  );
  await replica.apply(ops, "find rooms");
  toast(`Found ${count(rooms.length, "room")}`, { kind: "success" });
}
