package io.sourcetck.internal.run.explore;

import io.sourcetck.internal.rules.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fault of the source.
 *
 * @param originalSteps the length of the history that first showed it
 * @param inRealQuery what a real query showed, if one was tried
 * @param remarks what the experiments add to the symptom's message
 * @param spoilsEveryStore whether it would make any later history fail, whatever that does
 */
public record Finding(
    Rule rule,
    Sighting sighting,
    int originalSteps,
    @Nullable String inRealQuery,
    List<String> remarks,
    boolean spoilsEveryStore) {}
