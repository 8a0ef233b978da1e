/* What a nest says about itself while it is planned, and the steps that make a plan of it.
 *
 * A rank surveys its own box and those of its partners, as they do. So whatever is derived from
 * layouts and reports alone comes out the same at both ends of a message, with no message to agree
 * on it. What all ranks must agree on is derived from the overview and the witnesses. */
#ifndef HPFC_RUNTIME_SURVEY_H
#define HPFC_RUNTIME_SURVEY_H

#include "arrays/team.h"
#include "binomial.h"
#include "nests/site.h"

enum { NONE = -1 };

/* So many ranks are quicker to ask about one by one than to search. */
enum { FEW_RANKS = 4 };

/* The question that stands for running nothing, and the first real one. */
enum { NO_QUESTION, FIRST_QUESTION };

/* A window's indices are the array's subscripts, except where it follows a cyclic axis: there they
 * number the steps of that axis from 0. */
typedef struct {
    int axis;               /* or NONE */
    int64_t stride, offset; /* from the index to the array's subscript */
    bool in_step;           /* the axis and the array give each index the same position */
} Follow;

/* See hpfc_pace. */
typedef struct {
    int axis; /* or NONE */
    int64_t stride, least, greatest;
} Pace;

typedef struct {
    int array, mode, type, operation;
    bool follows_any;
    bool stays_home; /* every rank owns what it touches through it, and no other does */
    int supplier;    /* the window that it is filled from, in place of the owners; or NONE */
    Follow follows[HPFC_MAX_RANK];
    Pace paces[HPFC_MAX_RANK];
    Layout layout; /* the array's, over the window's indices */
    int64_t element_bytes;
    Seat my_seat;
    /* Windows that see one array by its own subscripts are kin, and share what is fetched. */
    int first_kin, previous_kin;
    bool has_later_kin;
    Boxes shared; /* what reaches it down the tree */
    Addressing in_store, in_window;
} Window;

static inline bool window_can_share(const Window *window)
{
    return !window->follows_any && (window->mode == HPFC_ANYWHERE || window->mode == HPFC_SNAPSHOT);
}

/* Turns a box of the window's indices into the hull of their subscripts. */
static inline void window_unfollow(const Window *window, Box *box)
{
    for (int d = 0; d < window->layout.rank && window->follows_any; d++)
        box->along[d] =
            interval_image(box->along[d], window->follows[d].stride, window->follows[d].offset);
}

/* Makes an addressing by the array's subscripts take the window's indices. */
static inline void window_follow_addressing(const Window *window, Addressing *addressing)
{
    for (int d = 0; d < window->layout.rank && window->follows_any; d++) {
        Ruler *ruler = &addressing->along[d];
        ruler->offset += ruler->stride * window->follows[d].offset;
        ruler->stride *= window->follows[d].stride;
    }
}

/* A reduction in which all ranks share one box, and all get the result. */
static inline bool window_is_merged(const Window *window)
{
    return window->mode == HPFC_REDUCES && !window->follows_any &&
           hpfc_rt_layout_is_everywhere(&window->layout);
}

typedef enum { READS, WRITES } Access;

typedef struct {
    Box box;
    int64_t next; /* or NONE */
} Touch;

/* What one box of iterations does through one window. */
typedef struct {
    int64_t first[2]; /* the list of touches for each access */
    Box hull;         /* of both, if there are any */
} Report;

/* A rank as it takes part in the nest. */
typedef struct {
    int rank;
    bool runs;
    Seat seat;          /* in the crew */
    Box box;            /* as it is described */
    int64_t question;   /* about that box */
    int64_t first_tile; /* the question about its first tile, where that was asked, or NONE */
} Runner;

/* A team that may have partners of this rank in it. */
typedef struct {
    Team team;
    int64_t question; /* about its joint box */
} Lead;

typedef struct {
    VECTOR(Lead) leads;
    int64_t next_lead;
    VECTOR(int) found;
    VECTOR(bool) is_found; /* by rank; all false between searches */
} Search;

typedef struct {
    int root;      /* or NONE */
    int64_t start; /* its number among the workers, or NO_MEMBER */
    int64_t size;
    int64_t place; /* this rank's, or NONE */
} Tree;

/* What is being asked about. */
typedef enum { ASKING_OVERVIEW, ASKING_TEAMS, ASKING_PARTNERS, ASKING_PARTS } Stage;

typedef struct {
    hpfc_site *site;
    Plan *plan;
    int home, effort;
    int axis_count;
    hpfc_axis_description axes[MAX_DIMENSIONS];
    VECTOR(Window) windows;

    /* The iterations as an array with a dimension for each axis; who owns one runs it. */
    Layout crew;
    Team workers;           /* the ranks that run, and perhaps a few that do not */
    bool seats_all;         /* every rank is a partner */
    VECTOR(Runner) runners; /* this rank and its partners, in order */
    Runner *me;
    Search search;

    /* The boxes that the nest is asked about. The overview is those from FIRST_QUESTION on that
     * cover all iterations between them; the witnesses are the first and the last worker's. */
    Stage stage;
    int64_t overview_end, witnesses[2];
    Boxes questions;
    int64_t asked;
    VECTOR(Report) reports; /* by question, then window */
    VECTOR(Touch) touches;

    int64_t inner_question; /* or NONE; those after it are about the borders */
    int64_t chunks;         /* of a pipeline; 0 until chosen, or if there is none */
    Tree tree;
    Boxes scratch;
    Spans spans;
} Survey;

static inline const Report *survey_report(const Survey *survey, int64_t question, int window)
{
    return &survey->reports.at[question * survey->windows.count + window];
}

static inline bool report_is_empty(const Report *report)
{
    return report->first[READS] == NONE && report->first[WRITES] == NONE;
}

static inline const Touch *survey_touch(const Survey *survey, int64_t number)
{
    return number == NONE ? NULL : &survey->touches.at[number];
}

#define FOR_TOUCHES(touch, survey, report, access)                                                 \
    for (const Touch *touch = survey_touch(survey, (report)->first[access]); touch;                \
         touch = survey_touch(survey, touch->next))

static inline hpfc_array *survey_array(const Survey *survey, const Window *window)
{
    return survey->site->arrays.at[window->array];
}

static inline int survey_returns_port(const Survey *survey)
{
    return (int)(survey->windows.count + survey->site->arrays.count);
}

/* The indices of a window's dimension that a runner can touch at all. */
static inline Share survey_share(const Survey *survey, const Window *window, const Runner *runner,
                                 int dimension)
{
    int axis = window->follows[dimension].axis;
    return axis == NONE ? WHOLE_SHARE : layout_share(&survey->crew, &runner->seat, axis);
}

/* survey.c */

void hpfc_rt_survey_begin(Survey *survey, hpfc_site *site);

/* The next box to describe; false when the plan is complete. */
bool hpfc_rt_survey_next(Survey *survey, int64_t *box);

/* Adds a box to ask about, and returns the question's number. */
int64_t hpfc_rt_survey_ask(Survey *survey, const Box *box);

void hpfc_rt_survey_record(Survey *survey, int window, Access access, const int64_t *bounds);

/* crew.c: who runs which box. */

/* Finds the workers, and asks about the overview, the witnesses and this rank. */
void hpfc_rt_crew_form(Survey *survey);

/* Finds a rank's box, and asks about it. */
void hpfc_rt_crew_seat(Survey *survey, Runner *runner, int rank);

/* The question about a team's joint box: `likely` if that is the one, or else a new one. */
int64_t hpfc_rt_crew_ask_team(Survey *survey, const Team *team, int64_t likely);

/* Gives the plan this rank's boxes and indices. */
void hpfc_rt_crew_plan(Survey *survey);

/* sources.c: windows that need no partners. */

void hpfc_rt_sources_find_homes(Survey *survey);

/* Once the tree is chosen. The second call plans the copies. */
void hpfc_rt_sources_find_suppliers(Survey *survey);
void hpfc_rt_sources_plan(Survey *survey);

/* partners.c: whom this rank has to do with. */

void hpfc_rt_partners_begin(Survey *survey);

/* Goes as far as the answers allow. True once it has made runners of the partners. */
bool hpfc_rt_partners_search(Survey *survey);

/* halos.c: what need not be fetched again. */

/* For the fetches from `first_piece` on, which are the runner's and involve this peer. */
void hpfc_rt_halos_sign(Survey *survey, int64_t first_piece, const Runner *runner, int peer);

/* split.c: the order of this rank's iterations. */

void hpfc_rt_split_ask(Survey *survey);
void hpfc_rt_split_plan(Survey *survey);

/* load.c: what the nest writes, and how much work it is. */

/* True if that had blocks cut anew, so that the survey must start again. */
bool hpfc_rt_load_measure(Survey *survey);

/* Makes room in the stores for what any rank touches. */
void hpfc_rt_load_reserve(const Survey *survey);

/* placement.c: where the windows lie. */

void hpfc_rt_windows_place(Survey *survey);

/* The signature of the halos that a runner fetches for a window and its earlier kin; 0 if there are
 * none, or it may not keep them in its store. */
uint64_t hpfc_rt_window_halo_signature(const Survey *survey, int last_kin, const Runner *runner);

/* task.c: what a window that lies in its store touches there. `touched` is the part of its view. */
void hpfc_rt_window_claim(Survey *survey, int window, const Box *touched);

/* traffic.c: what moves before and after the kernel. */

void hpfc_rt_traffic_plan(Survey *survey);

/* Adds the boxes of `survey->scratch` to an exchange, as far as `runner` can touch them and, if
 * there is an `owner`, it owns them. */
void hpfc_rt_traffic_add(Survey *survey, Exchange *exchange, int peer, int window,
                         const Runner *runner, const Seat *owner, const Addressing *from,
                         const Addressing *to);

/* tree.c: what one rank sends to many. */

/* Chooses the boxes and the ranks; the second call plans the messages. */
void hpfc_rt_tree_choose(Survey *survey);
void hpfc_rt_tree_plan(Survey *survey);

/* pipeline.c: what moves between tiles. */

/* Chooses the grain, if the nest is a pipeline, and asks about the tiles that matter here. */
void hpfc_rt_pipeline_ask_tiles(Survey *survey);

void hpfc_rt_pipeline_plan(Survey *survey);

/* Whether the tiles of `owner` can return to `runner` what they write through the window. */
bool hpfc_rt_pipeline_returns(const Survey *survey, int window, const Runner *owner,
                              const Runner *runner);

/* Takes out of `survey->scratch` what reaches the runner from upstream. */
void hpfc_rt_pipeline_subtract_flows(Survey *survey, int window, const Runner *runner);

#endif
