/* A picture as a list of images, paths and text, and the pens that play one. docs/display-lists.md
 * explains it. Lengths are in the picture's pixels, and angles in degrees, clockwise. */
#pragma once

#include <mapwright/art.h>

G_BEGIN_DECLS

typedef struct {
    double x, y;
} MwPointF;

typedef struct {
    double x, y, width, height;
} MwRectF;

static inline MwRectF
mw_rectf(MwRect rect)
{
    return (MwRectF){rect.x, rect.y, rect.width, rect.height};
}

/* Paths. A path is a GArray of MwPathStep. */

typedef struct {
    /* As in SVG: M, L, C or Z. */
    char verb;
    /* A curve has all three, and ends at the last. */
    MwPointF points[3];
} MwPathStep;

/* Returns how many of its points a step uses. */
static inline int
mw_step_points(const MwPathStep *step)
{
    return step->verb == 'C' ? 3 : step->verb != 'Z';
}

/* Returns a new empty path. */
GArray *mw_path_new(void);

/* The first two begin a figure at `to`; the second only if none is open. */
void mw_path_move(GArray *path, MwPointF to);
void mw_path_line(GArray *path, MwPointF to);
void mw_path_curve(GArray *path, MwPointF first, MwPointF second, MwPointF to);
void mw_path_close(GArray *path);

/* Adds a line to `from`, and from there a curve to `to` that rounds off `corner`. */
void mw_path_round(GArray *path, MwPointF from, MwPointF corner, MwPointF to);

/* Adds a rectangle whose corners have that radius, which may be 0. */
void mw_path_box(GArray *path, MwRectF box, double radius);

/* Appends the path as SVG's path data, measured from `origin`. */
void mw_path_append_svg(GString *out, const GArray *path, MwPoint origin);

/* Appends a number with two decimals at most, and a point whatever the locale. */
void mw_append_decimal(GString *out, double value);

/* Text. */

/* The usual width of the line that draws a halo, as a share of the size. */
#define MW_HALO_WIDTH 0.26

/* The typeface of maps, in its three faces. */
#define MW_LETTERING_BOLD "Linux Libertine O, WenQuanYi Micro Hei, serif"
#define MW_LETTERING_ROMAN MW_LETTERING_BOLD ", semibold"
#define MW_LETTERING_ITALIC MW_LETTERING_BOLD ", semibold italic"

typedef struct {
    /* A static list of families, as CSS has it. Letters are bold, unless its last entry is a style:
     * "regular", "semibold" or "bold", perhaps with " italic" after it. */
    const char *family;
    /* The space added between letters, as a share of the size. */
    double spacing;
    MwColor color, halo;
    /* As a share of the size; 0 for no halo. */
    double halo_width;
} MwFont;

/* What a pen needs to know of a font. */
typedef struct {
    /* How many bytes of `family` come before its style. */
    int families_length;
    /* 400, 600 or 700, as in CSS. */
    int weight;
    gboolean italic;
    /* A halo that is under half opaque is soft: it is stroked several times, each narrower by an
     * equal step. Any other has one coat. */
    int halo_coats;
} MwFace;

MwFace mw_font_face(const MwFont *font);

typedef enum {
    MW_ANCHOR_MIDDLE,
    MW_ANCHOR_START,
    MW_ANCHOR_END,
} MwAnchor;

/* One line. The point of its baseline that `anchor` names lies at `at`, and it turns about that. */
typedef struct {
    char *words;
    MwFont font;
    double size;
    MwPointF at;
    MwAnchor anchor;
    double angle;
} MwText;

/* Returns a new string of one line that XML can hold, cut short if it is very long. */
char *mw_text_one_line(const char *words);

/* Returns about how wide the text is, for a program that has no fonts to measure it with. */
double mw_text_estimate_width(const MwText *text);

/* Sprites: what images show. */

typedef struct {
    /* FALSE for an entry of a table that nothing draws. */
    gboolean used;
    /* The tile's, which it borrows; or NULL. */
    const char *name;
    /* Without a tileset, it is `glyph` on `paper`, in a square of MW_ART_SIDE. */
    MwArt art;
    MwText glyph;
    MwColor paper;
    /* If it is opaque, the colour of its undercoat. Only a pen that wants one sets this. */
    MwColor undercoat;
    /* Set if the art is the built-in, which also comes in other sizes and as shapes. */
    const MwCatalogTile *built_in;
    const MwGround *ground;
    /* In cells, from the corner of its own; unless its tileset says otherwise, just that cell. */
    MwRectF box;
    /* The width of a cell over its height, in the pixels of the art. */
    double aspect;
} MwSprite;

/* The items of a list. */

/* How a square sprite is made to suit a cell of another shape. */
typedef struct {
    enum {
        MW_FIT_NONE,
        /* It is mapped onto the diamond in its box, with its top left corner at the top. */
        MW_FIT_SLANT,
        /* It is cut to a hex with a corner at the top, or a side. */
        MW_FIT_POINTED_HEX,
        MW_FIT_FLAT_HEX,
    } kind;
    /* The depth of each of a hex's two pointed ends, as a share of the box. */
    float point;
} MwFit;

#define MW_FIT_CORNERS 6

/* Stores the corners of what a sprite is cut to, in shares of its box. Returns how many there are,
 * which is 0 for one that is not cut. */
int mw_fit_outline(MwFit fit, MwPointF corners[MW_FIT_CORNERS]);

typedef struct {
    /* The sprite's place in its table, with a cell's flips. */
    MwCell cell;
    /* The sprite is flipped, stretched over this, and then turned about the middle. */
    MwRectF box;
    double angle;
    double opacity;
    /* Only for an image that is not turned. */
    MwFit fit;
} MwImageItem;

typedef struct {
    GArray *path;
    /* It is filled, by the nonzero rule, and then stroked, with round joins and flat ends. A colour
     * with an alpha of 0 leaves that out. */
    MwColor fill, stroke;
    double width;
} MwPathItem;

/* From the bottom. */
typedef enum {
    /* Flat colour under opaque tiles, for a format whose viewers show seams between them. */
    MW_DRAW_UNDERCOAT,
    MW_DRAW_TILES,
    MW_DRAW_GRID,
    MW_DRAW_REGIONS,
    /* Comes with the regions, if the options name a highlight. */
    MW_DRAW_HIGHLIGHT,
    MW_DRAW_POINTS,
    /* Comes with the tiles: free walls and line doors. They lie on the edge of fog, so above it. */
    MW_DRAW_LINES,
    MW_DRAW_NAMES,
    MW_DRAW_COORDINATES,
    MW_DRAW_LAYERS,
} MwDrawLayer;

/* "undercoat" and so on, by MwDrawLayer; ends in NULL. */
extern const char *const mw_draw_layer_names[];

#define MW_DRAW_BIT(layer) (1U << (layer))

/* What draws the items in one format. A pen decides nothing, and keeps no item. */
typedef struct MwPen MwPen;

struct MwPen {
    void (*image)(MwPen *pen, const MwImageItem *image);
    void (*path)(MwPen *pen, const MwPathItem *path);
    void (*text)(MwPen *pen, const MwText *text);
    /* The layer of the item that is being played. */
    MwDrawLayer layer;
    /* Draws all the halos of `letters`, and then the letters. Without it, `text` gets each. */
    void (*curved_text)(MwPen *pen, const MwText *whole, const MwText *letters, guint count);
    gpointer reserved[3];
};

/* All that shows in one area of a picture. */
typedef struct MwDisplayList MwDisplayList;

/* Returns a new empty list. What is added outside `area` is left out. */
MwDisplayList *mw_display_list_new(MwRect area);
void mw_display_list_free(MwDisplayList *list);

MwRect mw_display_list_area(const MwDisplayList *list);

/* Each copies an item to the top of a layer. */
void mw_display_list_add_image(MwDisplayList *list, MwDrawLayer layer, const MwImageItem *image);
void mw_display_list_add_path(MwDisplayList *list, MwDrawLayer layer, const MwPathItem *path);
void mw_display_list_add_text(MwDisplayList *list, MwDrawLayer layer, const MwText *text);

/* Adds a text whose letters each have a place and an angle of their own. `whole` is the same words
 * set straight, and the letters have its font and size. */
void mw_display_list_add_curved_text(MwDisplayList *list, MwDrawLayer layer, const MwText *whole,
                                     const MwText *letters, guint count);

/* Adds the items of another list, each to the top of its layer. */
void mw_display_list_add_list(MwDisplayList *list, const MwDisplayList *other);

/* Gives the pen each item, from the bottom. */
void mw_display_list_play(const MwDisplayList *list, MwPen *pen);

/* Appends the members `sprites` and `layers` of the list's JSON, whose lengths count from the
 * corner of its area. `sprites` is the table of its images; only those that it shows are named.
 * `tilesets` are the ones that their art may come from. */
void mw_display_list_append_json(GString *out, const MwDisplayList *list, const MwSprite *sprites,
                                 const GPtrArray *tilesets);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwDisplayList, mw_display_list_free)

G_END_DECLS
