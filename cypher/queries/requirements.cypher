:param {limit: 20};
// The licences, languages and education that open jobs most often require.
MATCH (j:Job)-[:requires {essential: true}]->(r:Requirement)
WHERE r.kind IN ['licence', 'language', 'education'] AND j.open AND coalesce(j.closes >= date(), true)
RETURN r.kind AS kind, r.label AS requirement, count(j) AS jobs
ORDER BY jobs DESC, requirement LIMIT $limit;
