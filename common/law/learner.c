/*
 * Learns an automaton from questions and counterexamples, by the method of Kearns and Vazirani.
 * Proofs do not trust it.
 *
 * Two words lead to different states if some suffix gives them different outputs. The suffixes that
 * were found so far form a *discrimination tree*: a word is *sifted* from the root, taking at each
 * node the branch for its output with that node's suffix, and the leaves are the guess's states.
 * A word that the guess gets wrong shows, by Rivest and Schapire's argument, two words that share a
 * leaf and a suffix that tells them apart. That leaf becomes a node, and the guess is built again.
 *
 * A question costs a search, which grows exponentially with the length of its word. So each state
 * is reached by a shortest word, and each suffix is the shortest that its counterexample offers.
 */
#include "law/learner.h"

#include <sys/param.h>

enum {
    MOST_STATES = 4000,
    LEAST_GROWING_VALUE = 6,
    LONGEST_WORD_OF_NEW_VALUE = 8,
    FIRST_SAMPLES = 128,
    ENOUGH_SAMPLES = 8192,
    STEPS_PER_SAMPLE = 1000, /* a failed check buys one more sample for each so many of its steps */
};

struct tree_node {
    bool is_leaf;
    struct word suffix;
    uint64_t answer; /* to its parent's suffix */
    uint32_t first_child;
    uint32_t sibling;
    uint32_t guess; /* for a leaf: the last guess that had it as a state */
    uint32_t state; /* and which state */
};

/* A word that was sifted. Each but the empty one is a state's word and a letter. */
struct probe {
    uint32_t node; /* as far as it has been sifted */
    /* Its letters' probes are in a row from here. It is 0 until the word is that of a state. */
    uint32_t first_child;
    uint64_t output;
};

struct learner {
    struct work *work;
    struct teacher *teacher;
    struct arena scratch;

    struct tree_node *nodes;
    size_t node_count;
    size_t node_capacity;
    struct probe *probes;
    size_t probe_capacity;
    struct word_tree words; /* by probe */

    /* The present guess. */
    uint32_t guesses;
    struct automaton guess;
    struct cell_list next;
    struct cell_list access; /* by state: its probe */
    uint64_t *outputs;
    size_t output_capacity;
};

static uint64_t ask(struct learner *learner, uint32_t probe, struct word suffix)
{
    const struct arena_mark mark = arena_mark(&learner->scratch);
    const struct word prefix = word_tree_word(&learner->scratch, &learner->words, probe);
    const uint64_t output = teacher_output(learner->teacher, prefix, suffix);
    arena_release(&learner->scratch, mark);
    return output;
}

static uint32_t add_node(struct learner *learner, struct tree_node node)
{
    learner->nodes = work_grow(learner->work, learner->nodes, &learner->node_capacity,
                               learner->node_count + 1, sizeof node);
    learner->nodes[learner->node_count] = node;
    return (uint32_t)learner->node_count++;
}

/* The node's child for an answer. A new answer gets a new leaf. */
static uint32_t branch(struct learner *learner, uint32_t parent, uint64_t answer)
{
    const uint32_t first = learner->nodes[parent].first_child;
    uint32_t child = first;
    while (child && learner->nodes[child].answer != answer)
        child = learner->nodes[child].sibling;
    if (!child) {
        child = add_node(learner,
                         (struct tree_node){.is_leaf = true, .answer = answer, .sibling = first});
        learner->nodes[parent].first_child = child;
    }
    return child;
}

/* The root's suffix is empty, so a word's own output takes it past the root. */
static void add_probe(struct learner *learner, uint32_t parent, uint32_t letter)
{
    const uint32_t probe = (uint32_t)learner->words.parents.count;
    word_tree_add(learner->work, &learner->words, parent, letter);
    learner->probes = work_grow(learner->work, learner->probes, &learner->probe_capacity, probe + 1,
                                sizeof *learner->probes);
    const uint64_t output = ask(learner, probe, (struct word){0});
    const size_t old_count = learner->node_count;
    learner->probes[probe] = (struct probe){.node = branch(learner, 0, output), .output = output};
    /* Values that grow with the length of the word would cost a huge search before they pass 63. */
    if (learner->node_count > old_count && output >= UINT64_C(1) << LEAST_GROWING_VALUE &&
        word_tree_word(&learner->scratch, &learner->words, probe).length >
            LONGEST_WORD_OF_NEW_VALUE)
        work_fail(learner->work, ERROR_UNSUPPORTED, "the values seem to have no bound");
}

/* Sifts a probe to its leaf. The first probe to come there in a guess gives the state its word. */
static uint32_t state_of(struct learner *learner, uint32_t probe)
{
    uint32_t node = learner->probes[probe].node;
    while (!learner->nodes[node].is_leaf)
        node = branch(learner, node, ask(learner, probe, learner->nodes[node].suffix));
    learner->probes[probe].node = node;
    struct tree_node *leaf = &learner->nodes[node];
    if (leaf->guess != learner->guesses) {
        leaf->guess = learner->guesses;
        leaf->state = (uint32_t)learner->access.count;
        cell_list_add(learner->work, &learner->access, probe);
    }
    return leaf->state;
}

/* It goes breadth first, so that each state's word is a shortest one. */
static void build_guess(struct learner *learner)
{
    struct work *work = learner->work;
    const uint32_t letters = learner->guess.letters;
    learner->guesses++;
    learner->access.count = learner->next.count = 0;
    state_of(learner, 0);
    for (size_t state = 0; state < learner->access.count; state++) {
        if (state == MOST_STATES)
            work_fail(work, ERROR_UNSUPPORTED, "the guess has too many states");
        work_charge(work, 4 * (uint64_t)letters);
        const uint32_t probe = learner->access.items[state];
        learner->outputs = work_grow(work, learner->outputs, &learner->output_capacity, state + 1,
                                     sizeof *learner->outputs);
        learner->outputs[state] = learner->probes[probe].output;
        if (!learner->probes[probe].first_child) {
            learner->probes[probe].first_child = (uint32_t)learner->words.parents.count;
            for (uint32_t letter = 0; letter < letters; letter++)
                add_probe(learner, probe, letter);
        }
        const uint32_t first = learner->probes[probe].first_child;
        for (uint32_t letter = 0; letter < letters; letter++)
            cell_list_add(work, &learner->next, state_of(learner, first + letter));
    }
    learner->guess.states = (uint32_t)learner->access.count;
    learner->guess.next = learner->next.items;
    learner->guess.outputs = learner->outputs;
}

/*
 * Put a state's own word in place of a prefix of the counterexample. With all of it replaced, the
 * guess is right, and with none it is wrong. So one letter makes the difference, and the rest of
 * the counterexample tells apart two words of the state to which that letter leads.
 */
static void split_leaf(struct learner *learner, struct word counterexample)
{
    const struct automaton *guess = &learner->guess;
    uint32_t state = automaton_run(guess, counterexample);
    const uint64_t output = guess->outputs[state];
    struct word suffix = {counterexample.letters + counterexample.length, 0};
    for (size_t length = counterexample.length - 1; length > 0; length--) {
        const struct word longer = {suffix.letters - 1, suffix.length + 1};
        const uint32_t before = automaton_run(guess, (struct word){counterexample.letters, length});
        if (ask(learner, learner->access.items[before], longer) != output)
            break;
        suffix = longer;
        state = before;
    }
    struct tree_node *leaf = &learner->nodes[learner->probes[learner->access.items[state]].node];
    leaf->is_leaf = false;
    leaf->suffix = suffix;
}

/* Goes round the samples from `first`, and mends the guess until it gets them all right. */
static void fit_samples(struct learner *learner, size_t first)
{
    const struct teacher *teacher = learner->teacher;
    const struct automaton *guess = &learner->guess;
    size_t unchecked = teacher->sample_count - first;
    for (size_t i = first; unchecked > 0; unchecked--) {
        const struct sample *sample = &teacher->samples[i];
        work_charge(learner->work, 4 + 2 * sample->word.length);
        while (guess->outputs[automaton_run(guess, sample->word)] != sample->output) {
            split_leaf(learner, sample->word);
            build_guess(learner);
            unchecked = teacher->sample_count;
        }
        i = i + 1 < teacher->sample_count ? i + 1 : 0;
    }
}

struct law law_learn(struct teacher *teacher, const struct move_relations *moves)
{
    struct automata *automata = teacher->automata;
    struct work *work = automata->work;
    struct learner learner = {.work = work,
                              .teacher = teacher,
                              .scratch = {.work = work},
                              .guess = teacher->form.automaton};
    teacher_add_small_states(teacher, FIRST_SAMPLES);
    add_node(&learner, (struct tree_node){0});
    add_probe(&learner, NO_STATE, 0);
    build_guess(&learner);
    for (size_t fitted = 0;;) {
        fit_samples(&learner, fitted);
        fitted = teacher->sample_count;

        const struct arena_mark mark = arena_mark(&automata->arena);
        const uint64_t start = work_steps(work);
        struct law law = teacher->form;
        law.automaton = *automaton_of_table(automata, &learner.guess);
        struct flaw flaw;
        if (check_law(automata, moves, &law, &flaw))
            return law;
        const uint64_t spent = work_steps(work) - start;
        if (!teacher_explain(teacher, &learner.guess, &flaw))
            work_fail(work, ERROR_UNSUPPORTED, "outcomes alone do not settle the rule's splits");
        if (teacher->sample_count < ENOUGH_SAMPLES)
            teacher_add_small_states(teacher, MIN(spent / STEPS_PER_SAMPLE, ENOUGH_SAMPLES));
        arena_release(&automata->arena, mark);
    }
}
