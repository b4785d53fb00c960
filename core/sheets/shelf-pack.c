#include "stages.h"

#include <math.h>

MwRect
shelf_pack(MwRect *boxes, guint count, int gap)
{
    double area = 0;
    int width = 0;

    for (guint i = 0; i < count; i++) {
        area += (double)(boxes[i].width + gap) * (boxes[i].height + gap);
        width = MAX(width, boxes[i].width);
    }
    width = MAX(width, (int)ceil(sqrt(area)));

    MwRect all = {0};
    MwPoint next = {0};

    for (guint i = 0; i < count; i++) {
        if (next.x + boxes[i].width > width)
            next = (MwPoint){0, all.height + gap};
        boxes[i].x = next.x;
        boxes[i].y = next.y;
        next.x += boxes[i].width + gap;
        all = mw_rect_union(all, boxes[i]);
    }
    return all;
}
