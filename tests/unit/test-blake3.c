#include "plugins/loaders/gemap/blake3.h"
#include "unit.h"

/* From BLAKE3's published vectors, whose input counts from 0 to 250 over and over. */
static const struct {
    gsize length;
    const char *hash;
} vectors[] = {
    {0, "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262"},
    {1, "2d3adedff11b61f14c886e35afa036736dcd87a74d27b5c1510225d0f592e213"},
    {1023, "10108970eeda3eb932baac1428c7a2163b0e924c9a9e25b35bba72b28f70bd11"},
    {1024, "42214739f095a406f3fc83deb889744ac00df831c10daa55189b5d121c855af7"},
    {1025, "d00278ae47eb27b34faecf67b4fe263f82d5412916c1ffd97c8cb7fb814b8444"},
    {2048, "e776b6028c7cd22a4d0ba182a8bf62205d2ef576467e838ed6f2529b85fba24a"},
    {3073, "7124b49501012f81cc7f11ca069ec9226cecb8a2c850cfe644e327d22d3e1cd3"},
    {7169, "a003fc7a51754a9b3c7fae0367ab3d782dccf28855a03d435f8cfe74605e7817"},
    {8193, "bab6c09cb8ce8cf459261398d2e7aef35700bf488116ceb94a36d0f5f1b7bc3b"},
    {31744, "62b6960e1a44bcc1eb1a611a8d6235b6b4b78f32e7abc4fb4c6cdcce94895c47"},
};

START_TEST(the_hash_is_blake3)
{
    g_autofree guint8 *input = g_malloc(vectors[_i].length + 1);
    char hash[BLAKE3_HEX_SIZE];

    for (gsize i = 0; i < vectors[_i].length; i++)
        input[i] = i % 251;
    blake3_hex(input, vectors[_i].length, hash);
    ck_assert_str_eq(hash, vectors[_i].hash);
}
END_TEST

void
add_blake3_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_hash_is_blake3, 0, G_N_ELEMENTS(vectors));
}
