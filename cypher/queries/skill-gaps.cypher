:param {user: "user_99", limit: 10};
// The skills that a person's recommended jobs most often ask for and that they lack.
MATCH (u:User {id: $user})-[:recommended]->(j:Job)-[:requires_skill]->(s:Skill)
WHERE j.open AND coalesce(j.closes >= date(), true) AND NOT (u)-[:has_skill]->(s)
RETURN s.label AS skill, count(j) AS jobs ORDER BY jobs DESC, skill LIMIT $limit;
