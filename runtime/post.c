/* Lets the broadcast of a few values share a message with the data that follows from their owner.
 *
 * Only the root decides what a message holds: it keeps the values back until it next sends or
 * waits, and adds cargo if that is for a tree to all ranks. The others receive the message when
 * they need its first value, pass it on at once, and find the cargo there when their nest starts.
 */
#include "post.h"

#include "binomial.h"
#include "hpfc/job.h"

#include <string.h>

/* Beside more data than this, the time of another message does not count. */
enum { POST_BYTES = 256 << 10 };

typedef struct {
    int64_t value_bytes, cargo_bytes;
    char bytes[POST_BYTES];
} Contents;

bool hpfc_rt_holds_post;

static struct {
    int root;
    int64_t taken;  /* of the values */
    bool has_cargo; /* that this rank has yet to take */
    MPI_Request sends[MOST_CHILDREN];
    int send_count;
    Contents contents;
} post;

static int64_t my_place(void)
{
    return modulo(hpfc_rank() - post.root, hpfc_ranks());
}

static int rank_at(int64_t place)
{
    return (int)((post.root + place) % hpfc_ranks());
}

static void pass_on(void)
{
    const Contents *contents = &post.contents;
    int64_t bytes =
        (int64_t)offsetof(Contents, bytes) + contents->value_bytes + contents->cargo_bytes;
    int64_t place = my_place();
    FOR_CHILDREN (child, place, hpfc_ranks())
        post.sends[post.send_count++] = hpfc_rt_send(contents, bytes, rank_at(child), TAG_POST);
}

void hpfc_rt_post_release(void)
{
    hpfc_rt_holds_post = false;
    post.taken = post.contents.value_bytes;
    pass_on();
}

void hpfc_post_end(void)
{
    if (hpfc_rt_holds_post)
        hpfc_rt_post_release();
    if (post.send_count > 0)
        hpfc_rt_wait(post.sends, post.send_count);
    post.send_count = 0;
}

static void begin_post(int root)
{
    hpfc_post_end();
    post.root = root;
    post.taken = post.contents.value_bytes = post.contents.cargo_bytes = 0;
}

static void give(const void *data, int64_t bytes)
{
    Contents *contents = &post.contents;
    if (!hpfc_rt_holds_post || contents->value_bytes + bytes > POST_BYTES)
        begin_post(hpfc_rank());
    memcpy(contents->bytes + contents->value_bytes, data, (size_t)bytes);
    contents->value_bytes += bytes;
    hpfc_rt_holds_post = true;
}

static void take(int root, void *data, int64_t bytes)
{
    if (hpfc_rt_holds_post || post.taken == post.contents.value_bytes) {
        begin_post(root);
        hpfc_rt_receive_now(&post.contents, sizeof post.contents,
                            rank_at(binomial_parent(my_place())), TAG_POST);
        post.has_cargo = post.contents.cargo_bytes > 0;
        pass_on();
    }
    memcpy(data, post.contents.bytes + post.taken, (size_t)bytes);
    post.taken += bytes;
}

void hpfc_post(int root, void *data, int64_t bytes)
{
    if (hpfc_ranks() < SMALLEST_TREE || bytes <= 0 || bytes > POST_BYTES)
        hpfc_broadcast_from(root, data, bytes);
    else if (root == hpfc_rank())
        give(data, bytes);
    else
        take(root, data, bytes);
}

bool hpfc_rt_post_carries(int root, const Exchange *from_parent, const Exchange *to_children,
                          const Port *ports)
{
    Contents *contents = &post.contents;
    char *cargo = contents->bytes + contents->value_bytes;
    if (root == hpfc_rank()) {
        int64_t bytes = message_bytes(to_children, &to_children->sends.at[0]);
        if (!hpfc_rt_holds_post || contents->value_bytes + bytes > POST_BYTES)
            return false;
        hpfc_rt_message_copy(to_children, &to_children->sends.at[0], ports, FROM, cargo);
        contents->cargo_bytes = bytes;
        hpfc_rt_post_release();
        return true;
    }
    if (root != post.root || !post.has_cargo)
        return false;
    hpfc_rt_message_copy(from_parent, &from_parent->receives.at[0], ports, TO, cargo);
    post.has_cargo = false;
    return true;
}
