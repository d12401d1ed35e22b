package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Background;
import io.trailgate.core.StopSignal;
import io.trailgate.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** An application in which any lost, doubled or torn transaction shows: balances sum to 0, and the ledger has no key. */
public final class Bank implements AutoCloseable {
    public static final String SCHEMA = """
            CREATE SCHEMA app;
            CREATE TABLE app.account (id int PRIMARY KEY, balance bigint NOT NULL);
            CREATE TABLE app.ledger (account int, amount int);
            CREATE TABLE app.transfer (id bigserial PRIMARY KEY, account int REFERENCES app.account, note text);
            CREATE INDEX ON app.transfer (account);
            INSERT INTO app.account SELECT n, 0 FROM generate_series(1, 100) n;
            INSERT INTO app.ledger SELECT n, 0 FROM generate_series(1, 100) n;
            INSERT INTO app.transfer (account, note) SELECT 1 + n % 100, 'opening' FROM generate_series(1, 1000) n
            """;

    public static final String TRANSFER = """
            DO $$ DECLARE payer int := 1 + floor(random() * 50); BEGIN
              UPDATE app.account SET balance = balance - 7 WHERE id = payer;
              INSERT INTO app.ledger VALUES (payer, 7);
              INSERT INTO app.transfer (account, note) VALUES (payer, 'paid');
              DELETE FROM app.transfer WHERE id = (SELECT min(id) FROM app.transfer);
              UPDATE app.account SET balance = balance + 7 WHERE id = payer + 50;
            END $$
            """;

    private final StopSignal closing = new StopSignal();
    private final Background customers;

    /** Makes transfers until it is closed, through any outage. */
    public Bank(TestDatabase database) {
        customers = new Background("customers", () -> {
            while (!closing.await(Duration.ofMillis(20))) {
                try (Connection connection = database.connect();
                        Statement statement = connection.createStatement()) {
                    do {
                        statement.execute(TRANSFER);
                    } while (!closing.await(Duration.ofMillis(5)));
                } catch (SQLException e) {
                    assertThat(e.getSQLState()).as(e.toString()).matches("(08|57).*");
                }
            }
        });
    }

    @Override
    public void close() {
        closing.raise();
        customers.join();
    }
}
