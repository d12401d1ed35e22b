package io.trailgate.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.settings.TablePattern;
import org.junit.jupiter.api.Test;

class NamesTest {
    @Test
    void readsAListOfTables() {
        assertThat(Names.tables("--tables", "app.*, sales.\"Order, old\",\nb.c,"))
                .map(TablePattern::toString)
                .containsExactly("app.*", "sales.\"Order, old\"", "b.c");
    }

    @Test
    void readsSchemaRenames() {
        assertThat(Names.schemaRenames("--rename-schema", "app=copy, \"a=b\" = \"C\""))
                .map(map -> map.source() + ">" + map.target())
                .containsExactly("app.*>copy.*", "\"a=b\".*>\"C\".*");
    }

    @Test
    void aMistakeNamesTheOption() {
        assertThatThrownBy(() -> Names.tables("--tables", ""))
                .hasMessageContaining("--tables, line 1, column 1: Expected a name");
        assertThatThrownBy(() -> Names.tables("--tables", "a.b,orders"))
                .hasMessageContainingAll("column 5", "public.orders");
        assertThatThrownBy(() -> Names.schemaRenames("--rename-schema", "app"))
                .hasMessageContaining("Expected = and the new name");
        assertThatThrownBy(() -> Names.schemaRenames("--rename-schema", "a*=b")).hasMessageContaining("its whole name");
    }
}
