:param {user: "user_99", jobs: 3};
// A person, their best jobs, and the skills and occupations that join them.
MATCH ranked = (u:User {id: $user})-[r:recommended]->(j:Job)
WHERE j.open AND coalesce(j.closes >= date(), true)
WITH ranked, u, j ORDER BY r.rank LIMIT $jobs
OPTIONAL MATCH shared = (u)-[:has_skill|has_occupation]->()<-[:requires_skill|requires_occupation]-(j)
RETURN ranked, shared;
