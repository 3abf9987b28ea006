:param {user: "user_99", limit: 10};
// A person's stored ranking.
MATCH (:User {id: $user})-[r:recommended]->(j:Job)
WHERE j.open AND coalesce(j.closes >= date(), true)
RETURN r.rank AS rank, j.id AS job, j.title AS title, j.location AS location, r.q_value AS q_value
ORDER BY rank LIMIT $limit;
