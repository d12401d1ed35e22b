package io.trailgate.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.language.Parameter;
import io.trailgate.language.command.CommandTable;
import io.trailgate.language.command.Syntax;
import java.util.List;
import org.junit.jupiter.api.Test;

class HandlersTest {
    @Test
    void eachCommandOfTheServerHasItsHandlerAndRole() {
        List<Syntax> served = CommandTable.all().stream()
                .filter(syntax -> syntax.status() == Parameter.Status.HONOURED
                        && !syntax.role().equals(Syntax.CLIENT))
                .toList();
        assertThat(served).extracting(Syntax::name).containsExactlyInAnyOrderElementsOf(Commands.HANDLERS.keySet());
        assertThat(served)
                .allMatch(syntax -> Role.valueOf(syntax.role()).includes(syntax.changes() ? Role.OPERATOR : Role.USER));
    }
}
