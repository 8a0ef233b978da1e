/* The block structure. A stack holds what is open; each statement joins the innermost entry, or
 * opens, divides or closes one. A statement with errors keeps its role, and an END that does not
 * match closes what it skips, so one mistake gives one message. */
#include "front/blocks.h"

#include "front/capacity.h"
#include "ir/walk.h"

struct Frame {
    Construct construct;
    Position at;
    Name name;
    bool is_broken;
    Unit *scope;              /* the innermost one */
    Stmt *stmt;               /* of an executable construct; of an IF, its last ELSE IF */
    Stmt ***list;             /* where statements go; null where none may stand */
    Declaration *declaration; /* of INTERFACE, TYPE and ENUM */
    int do_label;
    int depth;       /* in the tree */
    bool is_divided; /* by CONTAINS, or by the last ELSE */
    Name *independent_indices;
};

static Frame *innermost(const Blocks *blocks)
{
    return COUNT(blocks->frames) ? &arrlast(blocks->frames) : NULL;
}

static bool is_unit(Construct construct)
{
    return construct <= CONSTRUCT_BLOCK_DATA;
}

Surroundings blocks_surroundings(const Blocks *blocks)
{
    const Frame *frame = innermost(blocks);
    if (!frame)
        return (Surroundings){CONSTRUCT_NONE, true};
    return (Surroundings){frame->construct, frame->construct == CONSTRUCT_INTERFACE ||
                                                (frame->is_divided && !frame->stmt)};
}

static const char *described(const Frame *frame)
{
    const char *word = keyword_of_construct(frame->construct);
    if (frame->name)
        return pool_format("%s '%s' of line %d", word, frame->name, frame->at.line);
    if (frame->do_label)
        return pool_format("DO %d of line %d", frame->do_label, frame->at.line);
    return pool_format("%s of line %d", word, frame->at.line);
}

static void check_depth(Blocks *blocks, Position at)
{
    if (COUNT(blocks->frames) > DEEPEST_CONSTRUCTS)
        diagnostic_error(at, "constructs are nested deeper than the limit of %d",
                         DEEPEST_CONSTRUCTS);
    else if (innermost(blocks)->depth > DEEPEST_BRANCHES)
        diagnostic_error(at, "more ELSE IF branches in a row than the limit of %d",
                         DEEPEST_BRANCHES);
    else
        return;
    blocks->is_abandoned = true;
}

static Frame *push(Blocks *blocks, const Parsed *parsed)
{
    const Frame *outer = innermost(blocks);
    Frame frame = {.construct = parsed->construct,
                   .at = parsed->at,
                   .name = parsed->name,
                   .is_broken = parsed->is_broken,
                   .scope = outer ? outer->scope : NULL,
                   .depth = outer ? outer->depth + 1 : 0};
    arrput(blocks->frames, frame);
    check_depth(blocks, parsed->at);
    return innermost(blocks);
}

/* Closes, with an error, all but the outermost `count` frames. */
static void unwind(Blocks *blocks, int count, Position at)
{
    while (COUNT(blocks->frames) > count) {
        Frame frame = arrpop(blocks->frames);
        if (!frame.is_broken)
            diagnostic_error(at, "the %s is not closed", described(&frame));
    }
}

/* Units */

static void open_unit(Blocks *blocks, const Parsed *parsed)
{
    Unit *unit = parsed->unit ? parsed->unit : NEW(Unit, .at = parsed->at);
    bool is_procedure =
        parsed->construct == CONSTRUCT_SUBROUTINE || parsed->construct == CONSTRUCT_FUNCTION;
    Surroundings surroundings = blocks_surroundings(blocks);
    if (!is_procedure || !surroundings.expects_unit || surroundings.innermost == CONSTRUCT_TYPE)
        unwind(blocks, 0, parsed->at);
    Frame *outer = innermost(blocks);
    if (!outer) {
        arrput(blocks->units, unit);
    } else if (outer->construct == CONSTRUCT_INTERFACE) {
        unit->is_interface = true;
        arrput(outer->declaration->bodies, unit);
    } else {
        const Unit *host = outer->scope;
        if (host->is_interface || (host->host && host->host->kind != UNIT_MODULE))
            diagnostic_error(parsed->at, "the %s cannot contain procedures", described(outer));
        arrput(outer->scope->contained, unit);
    }
    unit->host = outer ? outer->scope : NULL;
    Frame *frame = push(blocks, parsed);
    frame->scope = unit;
    frame->list = &unit->body;
}

/* A main program needs no PROGRAM statement. */
static void open_unnamed_program(Blocks *blocks, const Parsed *first)
{
    Declaration *heading = NEW(Declaration, .kind = DECLARE_HEADING, .at = first->at);
    Parsed parsed = {.at = first->at,
                     .construct = CONSTRUCT_PROGRAM,
                     .is_broken = first->is_broken,
                     .unit = NEW(Unit, .kind = UNIT_PROGRAM, .at = first->at, .heading = heading)};
    open_unit(blocks, &parsed);
}

/* Statements */

static void append(const Blocks *blocks, Stmt *stmt)
{
    Frame *frame = innermost(blocks);
    if (frame->list)
        arrput(*frame->list, stmt);
    else if (frame->construct == CONSTRUCT_SELECT && !frame->is_broken)
        diagnostic_error(stmt->at, "expected CASE after SELECT CASE");
    else if (!frame->is_broken)
        diagnostic_error(stmt->at, "this statement cannot stand %s the %s",
                         frame->is_divided ? "after the CONTAINS in" : "in", described(frame));
}

static void append_label(const Blocks *blocks, const Parsed *parsed)
{
    if (parsed->label)
        append(blocks, NEW(Stmt, .kind = STMT_CONTINUE, .at = parsed->at, .label = parsed->label));
}

static void drop_independent(Blocks *blocks)
{
    if (blocks->independent)
        diagnostic_warning(blocks->independent->at,
                           "INDEPENDENT is ignored, as no DO or FORALL follows it");
    blocks->independent = NULL;
}

static void drop_unimodular(Blocks *blocks)
{
    if (blocks->unimodular)
        diagnostic_warning(blocks->unimodular->at, "UNIMODULAR is ignored, as no DO follows it");
    blocks->unimodular = NULL;
}

static void drop_advice(Blocks *blocks)
{
    drop_unimodular(blocks);
    drop_independent(blocks);
    if (blocks->on)
        diagnostic_warning(blocks->on->at, "ON is ignored, as no executable statement follows it");
    blocks->on = NULL;
}

static void append_executable(Blocks *blocks, Stmt *stmt, int label)
{
    if (stmt->kind == STMT_DO || stmt->kind == STMT_FORALL || stmt->kind == STMT_CONCURRENT) {
        stmt->advice = blocks->independent;
        blocks->independent = NULL;
    }
    if (stmt->kind == STMT_DO && blocks->unimodular) {
        stmt->advice = stmt->advice ? stmt->advice : blocks->unimodular;
        stmt->advice->matrix = blocks->unimodular->matrix;
        blocks->unimodular = NULL;
    }
    drop_unimodular(blocks);
    drop_independent(blocks);
    if (blocks->on)
        stmt = NEW(Stmt, .kind = STMT_ON, .at = blocks->on->at, .advice = blocks->on,
                   .body = VECTOR(Stmt *, stmt));
    blocks->on = NULL;
    stmt->label = label;
    append(blocks, stmt);
}

static bool is_member(const Declaration *declaration)
{
    if (declaration->kind == DECLARE_PROCEDURES)
        diagnostic_error(declaration->at, "a procedure component is not supported");
    return declaration->kind == DECLARE_ENTITIES || declaration->kind == DECLARE_HPF ||
           declaration->kind == DECLARE_PROCEDURES;
}

static void append_declaration(const Blocks *blocks, Declaration *declaration, bool is_opening)
{
    const Frame *frame = innermost(blocks);
    DeclarationKind kind = declaration->kind;
    /* ENUMERATOR and MODULE PROCEDURE only lengthen the list of their block. */
    bool is_list = !is_opening && (kind == DECLARE_ENUM || kind == DECLARE_INTERFACE);
    if (is_list && frame->declaration && frame->declaration->kind == kind)
        APPEND_ALL(frame->declaration->entities, declaration->entities);
    else if (is_list)
        diagnostic_error(declaration->at, "this statement belongs in an %s block",
                         kind == DECLARE_ENUM ? "ENUM" : "INTERFACE");
    else if (frame->construct == CONSTRUCT_TYPE && is_member(declaration))
        arrput(frame->declaration->members, declaration);
    else
        append(blocks, NEW(Stmt, .kind = STMT_DECLARATION, .at = declaration->at,
                           .declaration = declaration));
}

static void add_entry(Blocks *blocks, const Parsed *parsed)
{
    const Frame *frame = innermost(blocks);
    if (frame->construct != CONSTRUCT_SUBROUTINE && frame->construct != CONSTRUCT_FUNCTION)
        diagnostic_error(parsed->at, "ENTRY cannot stand in the %s", described(frame));
    parsed->unit->host = frame->scope;
    arrput(frame->scope->entries, parsed->unit);
    append(blocks, NEW(Stmt, .kind = STMT_ENTRY, .at = parsed->at, .scope = parsed->unit));
}

static void add_format(const Blocks *blocks, const Parsed *parsed)
{
    if (!parsed->label)
        diagnostic_error(parsed->at, "a FORMAT statement needs a label");
    parsed->stmt->label = parsed->label;
    Unit *procedure = unit_procedure(innermost(blocks)->scope);
    arrput(procedure->formats, parsed->stmt);
}

static void add_advice(Blocks *blocks, const Parsed *parsed)
{
    if (parsed->advice->matrix) {
        drop_unimodular(blocks);
        blocks->unimodular = parsed->advice;
        return;
    }
    if (!parsed->advice->independent) {
        blocks->on = parsed->advice;
        return;
    }
    drop_independent(blocks);
    blocks->independent = parsed->advice;
    blocks->independent_indices = parsed->independent_indices;
}

static void add_plain(Blocks *blocks, const Parsed *parsed)
{
    if (parsed->advice) {
        add_advice(blocks, parsed);
    } else if (parsed->unit) {
        add_entry(blocks, parsed);
    } else if (!parsed->stmt) {
        drop_advice(blocks);
        FOR_EACH (declaration, parsed->declarations)
            append_declaration(blocks, declaration, false);
    } else if (parsed->stmt->kind == STMT_FORMAT) {
        add_format(blocks, parsed);
    } else {
        append_executable(blocks, parsed->stmt, parsed->label);
    }
}

/* Constructs */

static void open_definition(Blocks *blocks, const Parsed *parsed)
{
    Declaration *declaration =
        parsed->is_broken ? NEW(Declaration, .at = parsed->at) : parsed->declarations[0];
    if (!parsed->is_broken)
        append_declaration(blocks, declaration, true);
    push(blocks, parsed)->declaration = declaration;
}

/* INDEPENDENT (i, j) also speaks of the loops within that have these indices. */
static Name *independent_indices(Blocks *blocks, const Stmt *stmt)
{
    if (blocks->independent)
        return blocks->independent_indices;
    Name *indices = innermost(blocks)->independent_indices;
    if (stmt->kind == STMT_DO && CONTAINS(indices, stmt->target->name))
        blocks->independent = NEW(Advice, .at = stmt->at, .independent = true);
    return indices;
}

static void open_construct(Blocks *blocks, const Parsed *parsed)
{
    Stmt *stmt = parsed->is_broken ? NEW(Stmt, .kind = STMT_CONTINUE) : parsed->stmt;
    stmt->name = parsed->name;
    Name *indices = independent_indices(blocks, stmt);
    if (!parsed->is_broken)
        append_executable(blocks, stmt, parsed->label);
    Frame *frame = push(blocks, parsed);
    frame->stmt = stmt;
    frame->list = parsed->construct == CONSTRUCT_SELECT ? NULL : &stmt->body;
    frame->do_label = parsed->do_label;
    frame->independent_indices = indices;
    if (parsed->construct == CONSTRUCT_BLOCK || parsed->construct == CONSTRUCT_ASSOCIATE)
        frame->scope = stmt->scope =
            NEW(Unit, .kind = UNIT_CONSTRUCT, .at = parsed->at, .host = frame->scope);
}

static bool is_match(const Frame *frame, const Parsed *parsed)
{
    return parsed->construct == CONSTRUCT_NONE
               ? is_unit(frame->construct) ||
                     (frame->construct == CONSTRUCT_TYPE && parsed->role == ROLE_DIVIDES)
               : frame->construct == parsed->construct;
}

/* The frame that an END, ELSE, CASE or CONTAINS belongs to, or -1. Its name may pick an outer one.
 */
static int matching_frame(const Blocks *blocks, const Parsed *parsed)
{
    int nearest = -1;
    for (int i = COUNT(blocks->frames) - 1; i >= 0; i--) {
        const Frame *frame = &blocks->frames[i];
        if (is_match(frame, parsed) && (!parsed->name || parsed->name == frame->name))
            return i;
        if (is_match(frame, parsed) && nearest < 0)
            nearest = i;
        if (is_unit(frame->construct))
            return nearest < 0 && is_unit(parsed->construct) ? i : nearest;
    }
    return nearest;
}

/* Makes the statement's frame the innermost, and returns it. */
static Frame *return_to_frame(Blocks *blocks, const Parsed *parsed)
{
    drop_advice(blocks);
    int index = matching_frame(blocks, parsed);
    const char *word = keyword_of_construct(parsed->construct);
    if (index < 0) {
        if (!parsed->is_broken)
            diagnostic_error(parsed->at, "%s%s has no open %s",
                             parsed->role == ROLE_CLOSES ? "END " : "this statement",
                             parsed->role == ROLE_CLOSES ? word : "", word);
        return NULL;
    }
    unwind(blocks, index + 1, parsed->at);
    Frame *frame = innermost(blocks);
    if (frame->is_broken || parsed->is_broken)
        return frame;
    if (!is_match(frame, parsed))
        diagnostic_error(parsed->at, "END %s does not match the %s", word, described(frame));
    else if (parsed->name && parsed->name != frame->name)
        diagnostic_error(parsed->at, "the name '%s' does not match the %s", parsed->name,
                         described(frame));
    else if (!parsed->name && frame->name && frame->stmt && parsed->role == ROLE_CLOSES)
        diagnostic_error(parsed->at, "END %s must repeat the name '%s'", word, frame->name);
    return frame;
}

static void add_branch(Blocks *blocks, Frame *frame, Stmt *branch)
{
    if (frame->construct == CONSTRUCT_SELECT) {
        arrput(frame->stmt->body, branch);
    } else {
        arrput(frame->stmt->otherwise, branch);
        frame->stmt = branch;
        frame->depth++;
        check_depth(blocks, branch->at);
    }
    frame->list = &branch->body;
}

static void divide(Blocks *blocks, const Parsed *parsed)
{
    Frame *frame = return_to_frame(blocks, parsed);
    if (!frame)
        return;
    if (parsed->is_broken) {
        frame->is_broken = true;
    } else if (frame->is_divided) {
        diagnostic_error(parsed->at, "the %s has had its %s already", described(frame),
                         frame->stmt ? "ELSE" : "CONTAINS");
    } else if (parsed->stmt) {
        add_branch(blocks, frame, parsed->stmt);
    } else {
        if (frame->construct == CONSTRUCT_TYPE)
            diagnostic_error(parsed->at, "a type-bound procedure is not supported");
        frame->is_divided = true;
        frame->list = frame->stmt ? &frame->stmt->otherwise : NULL;
    }
}

static void pop_at(Blocks *blocks, Position end)
{
    Stmt *stmt = arrpop(blocks->frames).stmt;
    if (stmt && stmt->at.file == end.file)
        stmt->last_line = end.line;
}

static void close_frame(Blocks *blocks, const Parsed *parsed)
{
    Frame *frame = return_to_frame(blocks, parsed);
    if (!frame)
        return;
    Construct construct = frame->construct;
    if (frame->do_label && frame->do_label != parsed->label)
        diagnostic_error(parsed->at, "the %s must end at its label", described(frame));
    bool ends_scope =
        is_unit(construct) || construct == CONSTRUCT_BLOCK || construct == CONSTRUCT_ASSOCIATE;
    if (ends_scope)
        frame->scope->end = parsed->at;
    if (is_unit(construct))
        frame->list = &frame->scope->body;
    bool label_is_inside = ends_scope || construct == CONSTRUCT_DO;
    if (label_is_inside)
        append_label(blocks, parsed);
    bool is_executable = frame->stmt != NULL;
    pop_at(blocks, parsed->at);
    if (is_executable && !label_is_inside)
        append_label(blocks, parsed);
}

/* Closes the loops that end at this statement's label. */
static void close_labelled_loops(Blocks *blocks, const Parsed *parsed)
{
    for (int i = COUNT(blocks->frames) - 1; i >= 0 && blocks->frames[i].stmt; i--)
        if (blocks->frames[i].do_label == parsed->label) {
            unwind(blocks, i + 1, parsed->at);
            pop_at(blocks, parsed->at);
        }
}

void blocks_add(Blocks *blocks, const Parsed *parsed)
{
    bool opens = parsed->role == ROLE_OPENS;
    if (!innermost(blocks) && !(opens && is_unit(parsed->construct)))
        open_unnamed_program(blocks, parsed);
    if (parsed->is_broken)
        blocks->independent = blocks->on = blocks->unimodular = NULL;
    if (opens && is_unit(parsed->construct))
        open_unit(blocks, parsed);
    else if (opens && parsed->construct <= CONSTRUCT_ENUM)
        open_definition(blocks, parsed);
    else if (opens)
        open_construct(blocks, parsed);
    else if (parsed->role == ROLE_DIVIDES)
        divide(blocks, parsed);
    else if (parsed->role == ROLE_CLOSES)
        close_frame(blocks, parsed);
    else if (!parsed->is_broken)
        add_plain(blocks, parsed);
    if (parsed->label)
        close_labelled_loops(blocks, parsed);
}

void blocks_finish(Blocks *blocks)
{
    while (!blocks->is_abandoned && innermost(blocks)) {
        Frame frame = arrpop(blocks->frames);
        if (!frame.is_broken)
            diagnostic_error(frame.at, "the file ends before the END of the %s", described(&frame));
    }
}
