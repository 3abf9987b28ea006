:param {limit: 20};
// Open jobs that are in nobody's stored ranking, those that close soonest first.
MATCH (j:Job)
WHERE j.open AND coalesce(j.closes >= date(), true) AND NOT ()-[:recommended]->(j)
RETURN j.id AS job, j.title AS title, j.location AS location, j.closes AS closes
ORDER BY closes, job LIMIT $limit;
