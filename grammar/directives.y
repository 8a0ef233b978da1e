/* HPF's directives, with the approved extensions and the dialects of public codes. */

directive
    : mapping_attributes COLONS listed_entities
    | simple_mapping listed_entities
    | SHADOW listed_entities        { DIRECTIVE->shadows = true; }
    | distribute distributees onto
    | align listed_entities with
    | VIEW listed_entities OF NAME  { DIRECTIVE->view_of = $4; }
    | sequence
    | sequence optional_colons listed_entities
    | independent clauses
    | independent list clauses      { parser_independent_indices(parser, $2); }
    | unimodular
    | on clauses
    | on clauses BEGIN {
        PARSED->stmt = parser_stmt(parser, STMT_ON);
        PARSED->stmt->advice = PARSED->advice;
    }
    | TASK_REGION {
        PARSED->stmt = parser_stmt(parser, STMT_ON);
        PARSED->stmt->advice = NEW(Advice, .at = PARSED->at);
    }
    ;

mapping_attributes: mapping_attribute | mapping_attributes ',' mapping_attribute;

mapping_attribute
    : simple_mapping
    | MAPPING_DIMENSION list        { DECLARATION->dimensions = $2; }
    | SHADOW list                   { DIRECTIVE->shadows = true; DIRECTIVE->widths = $2; }
    | distribute optional_star optional_parenthesized onto { DIRECTIVE->formats = $3; }
    | align optional_parenthesized with { DIRECTIVE->align_source = $2; }
    | VIEW OF NAME                  { DIRECTIVE->view_of = $3; }
    | RANGE list                    {}
    | list                          {} /* more of a RANGE */
    ;

simple_mapping
    : TEMPLATE                      { DIRECTIVE->is_template = true; }
    | PROCESSORS                    { DIRECTIVE->is_processors = true; }
    | MAPPING_ATTRIBUTE             { DECLARATION->attributes |= $1->value; }
    ;

distribute
    : DISTRIBUTE {
        DIRECTIVE->distributes = true;
        DIRECTIVE->is_executable = $1->value;
    }
    ;

align
    : ALIGN {
        DIRECTIVE->aligns = true;
        DIRECTIVE->is_executable = $1->value;
    }
    ;

optional_star: %empty | '*'         { DIRECTIVE->starred = true; };
distributees: distributee | distributees ',' distributee;

distributee
    : named optional_star optional_parenthesized { $1.dimensions = $3; parser_entity(parser, $1); }
    | named '%'                     { REFUSE(@2, "the mapping of a structure's component"); }
    ;

onto
    : %empty
    | ONTO '*'
    | ONTO designator               { DIRECTIVE->onto = $2; }
    | ONTO '*' designator           { DIRECTIVE->onto = $3; }
    ;

with: WITH optional_star designator { DIRECTIVE->align_target = $3; };

sequence
    : SEQUENCE {
        DECLARATION->attributes = $1->value ? ATTR_SEQUENCE : 0;
        DIRECTIVE->is_no_sequence = !$1->value;
    }
    ;

independent
    : INDEPENDENT {
        PARSED->advice = NEW(Advice, .at = PARSED->at, .independent = true);
    }
    ;

unimodular
    : UNIMODULAR list               { parser_matrix_row(parser, $2); }
    | unimodular optional_comma list { parser_matrix_row(parser, $3); }
    ;

on: ON '(' designator ')'           { PARSED->advice = NEW(Advice, .at = PARSED->at, .home = $3); };

clauses
    : %empty
    | clauses optional_comma NAME optional_parenthesized { parser_clause(parser, AT(@3), $3, $4); }
    ;
